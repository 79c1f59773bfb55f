output "url" {
  value = local.public_url
}

output "redirect_uri" {
  description = "Add it to the OAuth client."
  value       = "${local.public_url}/auth/callback"
}

output "image_repository" {
  description = "Where to push the image."
  value       = google_artifact_registry_repository.images.registry_uri
}

output "audit_account" {
  description = "Share documents with it, for audits that run as the service account."
  value       = google_service_account.role["worker"].email
}
